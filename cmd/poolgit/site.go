package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"poolgit/internal/plain"
	"poolgit/internal/site"
	"poolgit/internal/standing"
)

func (a *app) siteCommand() *cobra.Command {
	var read readFlags
	var options site.Options
	cmd := &cobra.Command{
		Use: "site {DIR | --serve}", Short: "Show the pool as web pages",
		Args: cobra.MaximumNArgs(1),
		Long: "Write the pool to a folder as static pages: " +
			`its health, a list to search, a page for each item, the inbox,
and what an agent is given at the start. They show the trunk's last commit, so they hold nothing private, shared
or uncommitted, and they give raw and provisional items by name only. Other files in the folder are left alone.

With --serve, show the pages on this computer alone, always current, with notes and what is not committed yet.`,
		Example: "  poolgit site public\n  poolgit site --serve",
	}
	read.add(cmd)
	flags := cmd.Flags()
	serve := flags.Bool("serve", false, "serve the pages on loopback in place of writing them")
	port := flags.Int("port", site.DefaultPort, "with --serve, listen on `PORT`; 0 takes any that is free")
	flags.BoolVar(&options.Private, "private", false, "with --serve, show your private captures too")
	flags.BoolVar(&options.FreeText, "free-text", false, "also write the text of committed raw and provisional items")
	flags.StringVar(&options.Title, "title", "", "call the site `NAME`, and not after the repository's folder")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		switch {
		case *serve == (len(args) == 1):
			return errors.New("give either a folder to write the pages to, or --serve")
		case *serve:
			return a.serveSite(read, options, *port, flags.Changed("port"))
		case options.Private || flags.Changed("port"):
			return errors.New("--private and --port go with --serve; written pages never hold private captures")
		}
		return a.withPool(read, func(pool *standing.Pool) error {
			items, err := site.Write(pool, args[0], options)
			if err == nil {
				start := plain.Line(filepath.Join(args[0], "index.html"))
				fmt.Fprintf(a.stdout, "Wrote the pages of %s. Open %s\n", plain.Count(items, "item"), start)
			}
			return err
		})
	}
	return cmd
}

func (a *app) serveSite(read readFlags, options site.Options, port int, portChosen bool) error {
	server := &site.Server{
		Options:  options,
		WithPool: func(use func(*standing.Pool) error) error { return a.withPool(read, use) },
	}
	// A pool that cannot be read is reported here, and not at the first request.
	if err := server.WithPool(func(*standing.Pool) error { return nil }); err != nil {
		return err
	}
	listener, err := site.Listen(port)
	if err != nil && !portChosen {
		listener, err = site.Listen(0)
	}
	if err != nil {
		return fmt.Errorf("--port: %w", err)
	}
	fmt.Fprintf(a.stdout, "Serving the pool at http://%s/ until you press Ctrl-C.\n", listener.Addr())
	return server.Serve(listener)
}
