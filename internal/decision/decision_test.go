package decision_test

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"poolgit/internal/decision"
	"poolgit/internal/item"
)

var holding = []string{
	"# Deprecated APIs go after a year\n\n> Deprecated calls are logged.\n\nStatus: Accepted\n",
	"Status: Accepted\n\n## Options\n\n### MySQL (rejected)\n\nThis proposal was rejected.\n",
	"Status: Accepted\n" + strings.Repeat("\nWords.\n", 50) + "\n## Option B\n\n### Status\n\nRejected\n",
	"# No status\n",
	"---\nStatus: Accepted\n---\n",
	"## Status\n\nAccepted (2026-03-24)\n",
	"## Status\n\nAccepted\n\nSupersedes [1](1.md)\n\n## Context\n\nWe rejected X.\n",
	"## ステータス\n\n採択済み（2024-11-25）\n",
	"| Status | Accepted |\n|-|-|\n| Date | 2024 |\n",
	"| Status | Date | Author |\n|---|---|---|\n| **Accepted** | 2024 | A |\n",
	"| Date | Status |\n|---|---|\n| 2023 | Proposed |\n| 2024 | Accepted |\n",
	"| Service | Status |\n|---|---|\n| web | down |\n| db | up |\n",
	"| Status | Meaning | Retry |\n|---|---|---|\n| 404 | absent | no |\n| 500 | broken | yes |\n",
	"```\nStatus: rejected\n```\n",
	"---\nstate: publish\n---\n## Status\n\nM0 is deployed.\n",
	"Status: `Accepted`\n",
	"## Status\n\n✅ Accepted\n",
	"## Status\n\n- [x] Accepted\n- [ ] Rejected\n",
	"## Status\n\n~~Proposed~~ Accepted\n",
	"Status: Proposed → Accepted\n",
	"## Status\n\n- Proposed: 2024-01-02\n- Accepted: 2024-02-03\n",
	"## Status\n\n2024-05-01 Accepted\n2023-01-02 Rejected\n",
	"## Status\n\nProposed\n\nAccepted\n",
	"Status: Accepted (previously rejected)\n",
	"Status: Accepted (proposed on 1 May)\n",
	"## Status\n\nAccepted. Option B was rejected.\n",
	"## Status\n\nAccepted\n\nSupersedes [Deprecated API](1.md)\n",
	"Status: Accepted; ADR 3 is superseded by this one\n",
	"Status: Accepted with modifications\n",
	"Status: Accepted (pending implementation)\n",
	"Status: Final\nSuperseded-By: n/a\n",
	"---\nstatus: accepted\nsuperseded_by: []\n---\n",
	"## Status\n\nThis ADR was approved on 9 May.\n",
	"## Estado\n\nAceptado\n",
	"## Statut\n\nAcceptée\n",
	"状态：已接受\n",
	"## Status\n\nAccepted\n\n---\n\nDraft two had a queue.\n",
	"# API\n\nStatus: 404 Not Found\n",
	"## State\n\nKeep it in the store.\n",
	"State: California\n",
	"## Status\n\n| Status | Meaning |\n|-|-|\n| 200 | fine |\n| 404 | absent |\n",
	"| Status | Body |\n|-|-|\n| 200 | the user |\n",
	"## Status\n\n<!-- proposed | rejected -->\nAccepted\n",
	"## Status\n\nAccepted\n\n## Superseded by\n\nNone\n",
}

var notHolding = []string{
	"Status: Accepted\n" + strings.Repeat("\nWords.\n", 50) + "\n## Links\n\n* Superseded by [7](7.md)\n",
	"Status: 404\n" + strings.Repeat("\nWords.\n", 50) + "\n## Status\n\nRejected\n",
	"---\nstatus: proposed\n---\n",
	"---\ntitle: A: B\nstatus: rejected\n---\n",
	"## Status\n\nPending\n",
	"## Status\n\nPartly superseded\n",
	"## Status\n\nAccepted\n\nSuperceded by [2](2.md)\n",
	"Status\n------\n\nDraft\n",
	"# Title\n\n* **Status:** rejected\n",
	"# Title\n\n| Status | Proposed |\n",
	"| Date | Status |\n|---|---|\n| 2024 | Rejected |\n",
	"ID | Status\n--- | ---\n7 | Draft\n",
	"| Date | Status |\n|---|---|\n| 2024 | Superseded |\n| 2023 | Accepted |\n",
	"## ステータス\n\n提案中\n",
	"## Status\u00a0\n\nProposed\n",
	"##\u00a0Status\n\nProposed\n",
	"##\u3000ステータス\n\n提案中\n",
	"* Status: **Active review (until 9 May)**\n",
	"Status: Final comment period\n",
	"Status: Final draft\n",
	"Status: Accepted, pending security review\n",
	"Status: Accepted for discussion\n",
	"Status: Accepted?\n",
	"Status: Not accepted\n",
	"## Status\n\n- [ ] Accepted\n- [x] Proposed\n",
	"## Status\n\n- [ ] Accepted\n",
	"- Status: [accepted | proposed]\n",
	"Status: {proposed / accepted}\n",
	"---\nstate: abandoned\n---\n",
	"- State: Rejected\n",
	"+++\ntitle = \"Queue\"\nstatus = \"rejected\"\n+++\n",
	"---\nmetadata:\n  status: draft\n---\n",
	"---\nadr-status: draft\n---\n",
	"---\ndraft: true\n---\n",
	"Status: Final\nSuperseded-By: 44\n",
	"---\nstatus: accepted\nsuperseded-by: 44\n---\n",
	"> Superseded by [7](7.md)\n\nStatus: Accepted\n",
	"---\nstatus: accepted\n---\n## Status\n\nDeprecated\n",
	"Status: Accepted, later withdrawn\n",
	"Status: ~~Accepted~~ Rejected\n",
	"Status: Superseded by 7 (accepted in 2020)\n",
	"Status: Proposed (accepted once 7 lands)\n",
	"## Status\n\nDraft\n\nApproved by: TBD\n",
	"## 📌 1. Status {#status}\n\nRejected\n",
	"## ステータス (Status)\n\n却下\n",
	"## Статус\n\nОтклонено\n",
	"## Estado\n\nRechazado\n",
	"Date: 9 May | Status: Draft\n",
	"**Status** Draft\n",
	"Status - Draft\n",
	"<table><tr><td>Status</td><td>Draft</td></tr></table>\n",
	"Status: April Fool!\n",
	"# [SUPERSEDED] Use MySQL\n\nStatus: Accepted\n",
	"# Use MySQL (deprecated)\n\n## Status\n\nAccepted\n",
	"# Use MySQL\n\n> **Deprecated:** see 23\n\n## Status\n\nAccepted\n",
	"# Use MySQL\n\n**Note:** This decision was reversed in May.\n\n## Status\n\nAccepted\n",
}

func read(name, text string) decision.Status { return decision.Read(item.Parse(name, []byte(text))) }

func TestAStatusIsReadHoweverItIsSaved(t *testing.T) {
	for want, texts := range map[bool][]string{true: holding, false: notHolding} {
		for _, text := range texts {
			crlf := strings.ReplaceAll(text, "\n", "\r\n")
			utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
			for _, saved := range []string{text, "\ufeff" + crlf, utf16, strings.ReplaceAll(text, "\n", "  \n")} {
				if status := read("adr.md", saved); status.Holds() != want {
					t.Errorf("%q: got %+v", saved, status)
					break
				}
			}
		}
	}
}

func TestOtherFormatsStateAStatus(t *testing.T) {
	for name, text := range map[string]string{
		"a.adoc": "= Queue\n:state: draft\n",
		"a.rst":  "Queue\n=====\n\nStatus\n------\n\nRejected\n",
		"a.org":  "#+STATUS: draft\n",
		"a.txt":  "Title: Queue\rStatus: Deferred\r",
		"a.json": `{"status": "rejected"}`,
		"a.toml": "[adr]\nstatus = 'rejected'\n",
	} {
		if status := read(name, text); status.Stage != decision.Open && status.Stage != decision.Ended {
			t.Errorf("%s: got %+v", name, status)
		}
	}
}

func TestARecordTakesItsStatusFromTheFilesAroundIt(t *testing.T) {
	files := []struct {
		name, text string
		holds      bool
	}{
		{"keps/12-queue/README.md", "# Queue\n", false},
		{"keps/12-queue/kep.yaml", "status: rejected\n", false},
		{"keps/12-queue/notes/load.md", "Figures.\n", false},
		{"keps/13-cache/README.md", "# Cache\n", true},
		{"keps/13-cache/kep.yaml", "status: implemented # or withdrawn\n", true},
		{"keps/13-cache/faq.md", "Answers.\n", true},
		{"keps/14-log/README.md", "# Log\n", false},
		{"adr/README.md", "The index.\n", true},
		{"adr/1-a.md", "Status: Accepted\n", true},
		{"adr/2-b.md", "Tilstand: forkastet\n", false},
		{"adr/3-c.md", "# C\n", false},
		{"adr/3-c.toml", "status = \"draft\"\n", false},
		{"adr/3-c/appendix.md", "More.\n", false},
		{"guides/README.md", "The index.\n", true},
		{"guides/draft.md", "Status: Draft\n", false},
		{"guides/one.md", "# One\n", true},
		{"guides/two.md", "# Two\n", true},
		{"guides/reply.json", `{"status": "pending"}`, true},
	}
	own := map[string]decision.Status{}
	for _, f := range files {
		own[f.name] = read(f.name, f.text)
	}
	resolved := decision.Resolve(own)
	for _, f := range files {
		if got := resolved[f.name]; got.Holds() != f.holds {
			t.Errorf("%s: got %+v", f.name, got)
		}
	}
	if why := resolved["keps/12-queue/README.md"].Why(); why != `its status is "rejected" in keps/12-queue/kep.yaml` {
		t.Errorf("got %s", why)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range notHolding {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if status := read("a.md", text); (status.Text == "") != (status.Stage == decision.Unstated) {
			t.Errorf("got %+v", status)
		}
	})
}
