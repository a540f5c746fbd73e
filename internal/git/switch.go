package git

// Switch makes a branch the current one, as the user would. With create it is a new one, at HEAD.
func (r *Repo) Switch(branch string, create bool) error {
	args := []string{"switch", "--quiet", branch}
	if create {
		args = []string{"switch", "--quiet", "--create", branch}
	}
	_, err := output(r.userCommand(args...), nil)
	return err
}

// Editor returns the shell command with which the user edits files for Git.
func (r *Repo) Editor() (string, error) { return output(r.userCommand("var", "GIT_EDITOR"), nil) }
