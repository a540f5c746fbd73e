package git

// MarkdownHolding lists the work tree's Markdown files that have a line with a closing bracket and
// one of some texts. Files that Git ignores are left out.
func (r *Repo) MarkdownHolding(texts []string) ([]string, error) {
	if len(texts) == 0 {
		return nil, nil
	}
	args := []string{"grep", "-z", "-l", "-F", "-I", "--no-color", "--untracked", "--no-recurse-submodules", "("}
	for _, text := range texts {
		args = append(args, "-e", text)
	}
	out, err := r.Run(append(args, ")", "--and", "-e", "]", "--", ":(icase)*.md", ":(icase)*.markdown")...)
	if saidNo(err) {
		return nil, nil
	}
	return records(out), err
}
