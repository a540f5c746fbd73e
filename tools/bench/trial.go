package main

import (
	"cmp"
	"slices"
	"time"
)

// A trial is one command beside its baseline.
type trial struct {
	name     string
	ours     job
	baseline baseline
	setUp    job // runs once, in a clone that is at the trunk; it may be nil
}

// A baseline is Git or ripgrep doing the nearest job. It runs right after the command.
type baseline struct {
	name string
	job
}

// A result holds the medians of a trial's rounds, and its highest peak.
type result struct {
	cost
	baseline time.Duration
	ratio    float64
}

const maxRounds = 31

// run repeats the command and its baseline in turn, so that both meet the same noise.
func (t trial) run(s *site, budget time.Duration) (r result, err error) {
	if _, err := s.reset(trunk)(); err != nil {
		return r, err
	}
	if t.setUp != nil {
		if _, err := t.setUp(); err != nil {
			return r, err
		}
	}
	var walls, cpus, baselines []time.Duration
	var ratios []float64
	// Three rounds give a median, unless they would take far longer than was asked.
	enough := func(spent time.Duration) bool {
		return len(walls) >= maxRounds || spent > budget && len(walls) >= 3 || spent > 4*budget
	}
	for start := time.Now(); len(walls) == 0 || !enough(time.Since(start)); {
		ours, err := t.ours()
		if err != nil {
			return r, err
		}
		theirs, err := t.baseline.job()
		if err != nil {
			return r, err
		}
		walls = append(walls, ours.wall)
		cpus = append(cpus, ours.cpu)
		baselines = append(baselines, theirs.wall)
		ratios = append(ratios, float64(ours.wall)/float64(theirs.wall))
		r.peak = max(r.peak, ours.peak)
	}
	r.wall = median(walls)
	r.cpu = median(cpus)
	r.baseline = median(baselines)
	r.ratio = median(ratios)
	return r, nil
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }
