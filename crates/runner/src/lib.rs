//! Schedules, skips and writes the steps of an action graph.
