package git

// MarkdownHolding lists the work tree's Markdown files that hold one of some texts.
// Files that Git ignores are left out, and so are those in some folders.
func (r *Repo) MarkdownHolding(texts, except []string) ([]string, error) {
	if len(texts) == 0 {
		return nil, nil
	}
	args := []string{"grep", "-z", "-l", "-F", "-a", "--no-color", "--untracked", "--no-recurse-submodules"}
	for _, text := range texts {
		args = append(args, "-e", text)
	}
	args = append(args, "--", ":(icase)*.md", ":(icase)*.markdown")
	for _, folder := range except {
		args = append(args, ":(exclude,literal)"+folder)
	}
	out, err := r.Run(args...)
	if saidNo(err) {
		return nil, nil
	}
	return records(out), err
}
