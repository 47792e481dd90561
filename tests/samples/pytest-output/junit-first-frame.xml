<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="0" failures="1" skipped="1" tests="4" time="0.030" timestamp="2026-12-25T10:09:24.540113" hostname="vm"><testcase classname="tests.test_kiln" name="test_quiet" time="0.001" /><testcase classname="tests.test_kiln" name="test_heats" time="0.001" /><testcase classname="tests.test_kiln" name="test_glaze" time="0.001"><failure message="assert 1 == 2">def test_glaze():
        log.warning("glaze is thin")
        print("layers: 1", end="")
&gt;       assert 1 == 2
E       assert 1 == 2

tests/test_kiln.py:32: AssertionError</failure></testcase><testcase classname="tests.test_kiln" name="test_cone" time="0.000"><skipped type="pytest.skip" message="no cone">/tmp/kiln/tests/test_kiln.py:37: no cone</skipped></testcase></testsuite></testsuites>