"""Runs `protocheck breaking`: does NEW break data or clients that were made with any OLD?

`start` holds the entry points. `versions` loads what is compared, and the rules are imported while
it waits for git and protoc. `check` runs the rules on the loaded versions and returns a
*judgement*: the hits that count under the user's policy, from which a report is made. `find_lock`
finds the lock file, and `fix` adds missing `reserved` statements.

Three modules keep a break from passing in silence. `account` asks git what changed, and fails on a
file that was neither judged nor left out by a rule. `narrowing` compares the base's settings with
NEW's. `scope` puts what the two found into the report.
"""
