"""The files in this folder run inside CPython, beside the student's code. Nothing here keeps a program in."""

import sys

# The one way to speak to the host, which boot.ts left here. machine.ts and run.ts answer it.
send = sys.__dict__.pop("_send")
