<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="doomdie check" tests="3" skipped="0" failures="0" errors="0">
    <testsuite name="duel.toml" tests="3" skipped="0" errors="0" failures="0">
        <testcase name="win" classname="duel.toml"/>
        <testcase name="draw" classname="duel.toml"/>
        <testcase name="rounds" classname="duel.toml"/>
    </testsuite>
</testsuites>
