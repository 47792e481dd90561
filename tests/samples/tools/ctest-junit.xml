<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="4"
	failures="2"
	disabled="0"
	skipped="0"
	hostname=""
	time="0"
	timestamp="2026-12-25T15:13:22"
	>
	<testcase name="plain" classname="plain" time="0.00201395" status="run">
		<properties/>
		<system-out>threading the loom
</system-out>
	</testcase>
	<testcase name="satin" classname="satin" time="0.00203905" status="fail">
		<failure message="SEGFAULT"/>
		<properties/>
		<system-out>threading the loom
</system-out>
	</testcase>
	<testcase name="twill" classname="twill" time="0.00162789" status="fail">
		<failure message="Failed"/>
		<properties/>
		<system-out></system-out>
	</testcase>
	<testcase name="last" classname="last" time="0.00173102" status="run">
		<properties/>
		<system-out>threading the loom
</system-out>
	</testcase>
</testsuite>
