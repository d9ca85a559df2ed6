# Gives a whole file one SMTP server, and each test a judge that sends through it and reads the
# folder Maildir. Load it after common and smtp.
# shellcheck shell=bash

setup_file() {
    smtp_setup_file
}

teardown_file() {
    stop_smtp
}

judge_setup() {
    smtp_setup 'maildir = Maildir'
    mkdir -p Maildir/{new,cur,tmp}
}

# Files with more to set up define their own setup and call judge_setup.
setup() {
    judge_setup
}
