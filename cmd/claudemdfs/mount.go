package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"claudemdfs/fs"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/repo"
)

func newMountCommand(session *sessionFlags) *cobra.Command {
	var background bool
	cmd := &cobra.Command{
		Use:   "mount MOUNTPOINT",
		Short: "Serve the instructions as read-only files",
		Long: `Serve these files at MOUNTPOINT until interrupted. Every read shows the
repository as it is at that moment. The folder is made if need be, and may be
inside the repository.

  prompt.md       what loads at the start
  why.md          the reasons; manifest.json has them for programs
  for/<path>/     the same after reading <path>, and added.md
  layers/<type>/  each layer's files, processed
  portable/       the same tree, safe to share
  at/<rev>/       the same tree at a git revision`,
		Example: `  claudemdfs mount --daemon mnt
  cat mnt/for/src/api/x.ts/prompt.md
  diff mnt/at/main/prompt.md mnt/prompt.md`,
		Args: takes("MOUNTPOINT", 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if background && !isDaemon() {
				return startDaemon(cmd)
			}
			return runMount(cmd, session, args[0])
		},
	}
	cmd.Flags().BoolVar(&background, "daemon", false, "return once the mount is ready")
	return cmd
}

func runMount(cmd *cobra.Command, session *sessionFlags, dir string) error {
	options, err := session.options()
	if err != nil {
		return err
	}
	log := &faultLog{out: cmd.ErrOrStderr()}
	if err := useOnce(options, func(snap *repo.Snapshot) error { return preflight(snap, log) }); err != nil {
		return err
	}
	tuneForServing()
	options.Watch = true
	store := repo.NewStore(options)
	defer store.Close()
	ctx, stop := untilSignal(cmd.Context())
	defer stop()
	return fs.Serve(ctx, dir, store, func() {
		if isDaemon() {
			log.detach(dir)
			_ = os.Chdir("/") // A daemon keeps no disk busy.
		} else {
			warn(cmd.ErrOrStderr(), "serving "+dir+" until interrupted")
		}
	}, log.report)
}

// preflight fails on a mistake in the command line. A fault in the files is only
// reported, since mending it mends the mount.
func preflight(snap *repo.Snapshot, log *faultLog) error {
	p, err := snap.Form(repo.Spec{})
	if err != nil {
		return err
	}
	_, err = p.Loader()
	if _, mistyped := errors.AsType[*policy.FlagError](err); mistyped {
		return err
	} else if err != nil {
		log.report(err)
	}
	return nil
}
