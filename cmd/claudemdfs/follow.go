package main

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"claudemdfs/loader/repo"
)

// settleTime lets the several steps of one save, or of one git switch, pass
// before their outcome is looked at.
const settleTime = 50 * time.Millisecond

// untilSignal returns a context for a command that runs until it is told to stop.
func untilSignal(parent context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(parent, stopSignals()...)
}

func stopSignals() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // As it is under nohup.
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}

// follow calls update, then publish, and both again whenever something may have
// changed, until a signal. Only the first update's failure ends it: a later one
// is logged, since the user's files may be broken only for a moment.
func follow(cmd *cobra.Command, options repo.Options, update func(*repo.Store) error, publish func(context.Context) error) error {
	options.Watch = true
	store := repo.NewStore(options)
	defer store.Close()
	ctx, stop := untilSignal(cmd.Context())
	defer stop()
	context.AfterFunc(ctx, func() {
		stop()        // A second signal ends even a long update.
		store.Close() // The first ends one that waits for git.
	})
	log := &errorLog{out: cmd.ErrOrStderr()}
	for first := true; ; first = false {
		if err := update(store); ctx.Err() != nil {
			return nil
		} else if err != nil && first {
			return err
		} else if err != nil {
			log.report(err)
		} else if err := publish(ctx); err != nil {
			return err
		}
		if !store.Wait(ctx) {
			return nil
		}
		time.Sleep(settleTime)
	}
}

// closeOnSignal closes a store before a signal ends the program, so that no git
// process or scratch folder is left behind. It returns a function that undoes this.
func closeOnSignal(store *repo.Store) (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, stopSignals()...)
	var handler sync.WaitGroup
	handler.Go(func() {
		if received, ok := <-signals; ok {
			store.Close()
			signal.Stop(signals)
			// Die of the signal, as a shell expects. Windows can only be told to kill.
			if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(received) != nil {
				_ = self.Kill()
			}
			time.Sleep(time.Second) // The signal may take a moment to arrive.
		}
	})
	return func() {
		signal.Stop(signals)
		close(signals)
		handler.Wait()
	}
}
