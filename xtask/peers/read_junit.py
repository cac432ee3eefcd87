"""Prints each case of a JUnit report, as junitparser reads it."""

import sys

from junitparser import JUnitXml

for suite in JUnitXml.fromfile(sys.argv[1]):
    for case in suite:
        print(f"{case.name}: {'passed' if case.is_passed else 'failed'}")
