package git

// Edited lists the paths at which the work tree or the index differs from HEAD, and the files that
// are neither tracked nor ignored.
func (r *Repo) Edited() ([]string, error) {
	out, err := r.Run("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=all")
	paths := records(out)
	for i, entry := range paths {
		paths[i] = entry[len("XY "):]
	}
	return paths, err
}
