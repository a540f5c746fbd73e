package pools

import "fmt"

// modules is how many folders of code there are to watch.
const modules = 200

// work returns one commit of an ordinary day.
func (t *team) work() change {
	switch n := t.random.IntN(100); {
	case n < 35:
		return t.capture()
	case n < 65:
		return t.code()
	case n < 80:
		return t.extend()
	case n < 90:
		return t.rewrite()
	}
	return t.promote()
}

func (t *team) capture() change {
	return change{"Capture a note", map[string]string{t.path("raw"): t.note()}}
}

// code edits the last quarter of the modules, so that most items stay sound.
func (t *team) code() change {
	n := modules - 1 - t.random.IntN(modules/4)
	return change{"Change the code", map[string]string{t.codePath(n): "package p // " + t.words(6) + "\n"}}
}

func (t *team) extend() change {
	path := t.pick(t.cited)
	t.texts[path] += t.words(15) + "\n"
	return change{"Add to a log", map[string]string{path: t.texts[path]}}
}

func (t *team) rewrite() change {
	return change{"Rewrite a log", map[string]string{t.pick(t.loose): t.note()}}
}

// promote moves a draft up, or with none left, writes a new canonical item.
func (t *team) promote() change {
	files := map[string]string{}
	text := t.note()
	if len(t.drafts) > 0 {
		draft := t.drafts[0]
		t.drafts = t.drafts[1:]
		files[draft] = ""
		text = t.texts[draft]
	}
	files[t.path("canonical")] = t.settle(t.pick(t.cited), text)
	return t.approved(change{"Promote a note" + warranted, files})
}

// settle returns a canonical item, which watches one module and cites a file of it.
func (t *team) settle(source, body string) string {
	module := t.random.IntN(modules)
	const text = "---\nsources: [%s]\nwatch: [src/%d/**]\n---\n%s\nSee `%s`.\n"
	return fmt.Sprintf(text, source, module, body, t.codePath(module))
}

func (t *team) pick(paths []string) string { return paths[t.random.IntN(len(paths))] }

// path returns a new path in a tier, with at most 500 files to a folder.
func (t *team) path(tier string) string {
	t.named++
	return fmt.Sprintf("%s/%03d/note-%d.md", tier, t.named/500, t.named)
}

// codePath spreads the code over the modules, and what is more than one file for each over folders of 20.
func (t *team) codePath(n int) string {
	if n < modules {
		return fmt.Sprintf("src/%d/%d.go", n, n)
	}
	return fmt.Sprintf("src/%d/%d/%d.go", n%modules, n/(20*modules), n)
}
