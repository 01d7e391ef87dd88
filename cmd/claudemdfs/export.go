package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"claudemdfs/fs"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
	"claudemdfs/views/export"
)

type exportOptions struct {
	formFlags
	targetFlags
	watch bool
}

func newExportCommand(session *sessionFlags) *cobra.Command {
	var options exportOptions
	cmd := &cobra.Command{
		Use:   "export DIR [PATH...]",
		Short: "Write the views as real files",
		Long: `Write prompt.md, why.md, manifest.json and layers/ into DIR, and for/ for each
PATH and all below it. "." is every path, and "-" reads paths from standard
input. The view is the portable one, unless --private is given.

DIR must be new, empty or an earlier export, and may be inside the repository.
The files are read-only. Files that no export wrote are left alone.`,
		Example: `  claudemdfs export out
  claudemdfs export --watch out .`,
		Args: takes("DIR", unlimited),
		RunE: func(cmd *cobra.Command, args []string) error {
			return runExport(cmd, session, options, args[0], args[1:])
		},
	}
	options.addAt(cmd)
	options.addPrivate(cmd)
	options.add(cmd)
	cmd.Flags().BoolVar(&options.watch, "watch", false, "keep DIR up to date until interrupted")
	return cmd
}

func runExport(cmd *cobra.Command, session *sessionFlags, options exportOptions, given string, args []string) error {
	paths, err := options.targets(cmd, args)
	if err != nil {
		return err
	}
	storeOptions, err := session.options()
	if err != nil {
		return err
	}
	dir, err := export.Prepare(source.Disk{Outputs: fs.MountPoints()}, given)
	if err != nil {
		return err
	}
	storeOptions.Outputs = func() []string { return append(fs.MountPoints(), source.FromNative(dir)) }

	exporter := export.Exporter{Dir: dir, Spec: options.spec, Paths: paths}
	var report export.Report
	leftOut := leftOutNotice{flags: options.formFlags}
	update := func(store *repo.Store) (err error) {
		progress := newProgress(cmd.ErrOrStderr(), "exporting")
		defer progress.clear()
		report, err = exporter.Update(store, progress.show)
		leftOut.paths = report.LeftOut
		return err
	}
	first := true
	publish := func(context.Context) error {
		leftOut.warnIfChanged(cmd.ErrOrStderr())
		if first {
			for _, path := range report.Skipped {
				warn(cmd.ErrOrStderr(), display.Line(path)+" is outside the start folder, or in .claude or .git, so it has no folder in for/; use `claudemdfs prompt`")
			}
		}
		if first || report.Written+report.Removed > 0 {
			warn(cmd.ErrOrStderr(), fmt.Sprintf("%s has %s: %s written, %s removed", given,
				display.Count(report.Files, "file"), display.Number(report.Written), display.Number(report.Removed)))
		}
		first = false
		return nil
	}
	if options.watch {
		return follow(cmd, storeOptions, update, publish)
	}
	store := repo.NewStore(storeOptions)
	defer store.Close()
	if err := update(store); err != nil {
		return err
	}
	return publish(cmd.Context())
}
