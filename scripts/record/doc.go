// Record asks a real Claude Code which instructions it sends to the model.
//
//	record -claude BINARY [-write] [CASE.txtar...]
//	record -claude BINARY -random N [-seed S] -against CLAUDEMDFS [-save DIR]
//	record -against CLAUDEMDFS [CASE.txtar...]
//	record -agents DIR -against CLAUDEMDFS [-only AGENT] [-write] [SCENARIO.txtar...]
//
// The first form reports where Claude Code has drifted from the views that the cases
// want, or rewrites those with -write. The default is every case in testdata/cases.
// The second records N generated repositories and compares claudemdfs with each.
// The third compares claudemdfs with cases that are already recorded.
// The fourth connects each of five real agents, and reports the texts that came late or
// twice in the scenarios of testdata/agents. -write saves the payloads for the tests to replay.
//
// With -wine DIR in place of -claude, each form runs Windows programs under Wine, and the
// default cases are those in testdata/cases/windows.
//
// The exit status is 0 if all agree, 1 if some differ or a case fails, and 2 for other trouble.
//
// Claude Code is observed from outside. It gets a scratch home and a dummy key, and runs
// in private network and mount namespaces: all that it can reach is a stand-in API on
// loopback, and the machine's /etc does not change. That takes Linux and root. It is no
// sandbox: a case's setup.sh and hooks run as root, so record only cases that you trust.
package main
