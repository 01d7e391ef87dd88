package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"claudemdfs/fs"
	"claudemdfs/fs/userdirs"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

func newMountCommand(session *sessionFlags) *cobra.Command {
	var background bool
	cmd := &cobra.Command{
		Use:   "mount MOUNTPOINT",
		Short: "Serve the instructions as read-only files",
		Long: `Serve these files at MOUNTPOINT until interrupted. Every read shows the
repository as it is at that moment. MOUNTPOINT must be a new or empty folder.
Inside the repository it becomes a link to the mount, which git ignores and
tools such as tar and grep -r do not follow.

  prompt.md       what loads at the start
  why.md          why each file loads or not; manifest.json is for programs
  for/<path>/     the same after reading <path>; added.md is what that adds
  layers/<type>/  each layer's files, without frontmatter and comments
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
	cmd.Flags().BoolVar(&background, "daemon", false, "serve in the background, and return once the mount is ready")
	return cmd
}

func runMount(cmd *cobra.Command, session *sessionFlags, mountPoint string) error {
	options, err := session.options()
	if err != nil {
		return err
	}
	log := &errorLog{out: cmd.ErrOrStderr()}
	var root string
	if err := useOnce(options, func(snap *repo.Snapshot) (err error) {
		root, err = checkSession(snap, log)
		return err
	}); err != nil {
		return err
	}
	dirs := userdirs.Find(source.Native(options.Config.Home), os.Getenv)
	ready := func() {
		if isDaemon() {
			log.moveToFile(dirs.State, mountPoint)
			signalReady(cmd.ErrOrStderr())
		} else {
			warn(cmd.ErrOrStderr(), "serving "+mountPoint+" until interrupted")
		}
	}
	tuneForServing()
	options.Watch = true
	ctx, stop := untilSignal(cmd.Context())
	defer stop()
	err = fs.Serve(ctx, mountPoint, repo.NewStore(options), fs.Options{Repository: root, RuntimeDir: dirs.Runtime, Ready: ready, Report: log.report})
	if errors.Is(err, fs.ErrRelinked) {
		warn(cmd.ErrOrStderr(), err.Error())
		return nil
	}
	return err
}

// checkSession fails on a mistake in the command line, and returns the
// repository's root. A fault in the user's files is only logged, since the mount
// works as soon as it is fixed.
func checkSession(snap *repo.Snapshot, log *errorLog) (root string, err error) {
	form, err := snap.Form(repo.Spec{})
	if err != nil {
		return "", err
	}
	_, err = form.Loader()
	if _, mistyped := errors.AsType[*policy.FlagError](err); mistyped {
		return "", err
	} else if err != nil {
		log.report(err)
	}
	return source.Native(form.Root), nil
}
