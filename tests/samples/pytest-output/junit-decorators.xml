<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" errors="2" failures="1" skipped="0" tests="6" time="0.051" timestamp="2026-12-25T10:16:23.636501" hostname="vm"><testcase classname="tests.test_vent" name="test_closes" time="0.001"><error message="failed on teardown with &quot;OSError: cannot close&quot;">@pytest.fixture
    def stuck():
        yield
        log.error("the vent is stuck")
&gt;       raise OSError("cannot close")
E       OSError: cannot close

tests/test_vent.py:13: OSError</error></testcase><testcase classname="tests.test_vent" name="test_opens" time="0.001"><error message="failed on setup with &quot;OSError: cannot open&quot;">@pytest.fixture
    def missing():
        log.error("no vent")
&gt;       raise OSError("cannot open")
E       OSError: cannot open

tests/test_vent.py:19: OSError</error></testcase><testcase classname="tests.test_vent" name="test_settles" time="0.001" /><testcase classname="tests.test_vent" name="test_turns[5]" time="0.001"><failure message="assert 5 == 6">angle = 5

    @pytest.mark.parametrize(
        "angle", [5]
    )
    def test_turns(angle):
        print("PASSED")
        log.info("turning")
&gt;       assert angle == 6
E       assert 5 == 6

tests/test_vent.py:43: AssertionError</failure></testcase><testcase classname="tests.test_vent" name="test_talks" time="0.000" /></testsuite></testsuites>