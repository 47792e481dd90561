<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<!-- Test logs and stacks. Every context ends with its line, so a viewer can colour any line on its own. -->
<language name="flakescope test log" version="1" kateversion="5.62" section="Other" extensions="" license="MIT">
  <highlighting>
    <contexts>
      <context name="Line" attribute="Plain" lineEndContext="#stay">
        <RegExpr attribute="Faint" column="0" String="\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?Z?\]?"/>
        <RegExpr attribute="Command" column="0" String="[+$] .*"/>
        <RegExpr attribute="Bad" column="0" String="E   .*"/>
        <RegExpr attribute="Heading" String="(?:={3,}|_{3,}|-{3,}) .* (?:={3,}|_{3,}|-{3,})$"/>
        <RegExpr attribute="Fatal" String="(?:Fatal Python error|Windows fatal exception|terminate called|Caught signal|Check failed|Assertion `|\*\*\*Exception|\*\*\*Timeout|panic: |fatal error: |(?:ERROR|WARNING): \w+Sanitizer).*"/>
        <RegExpr attribute="Fatal" String="\b(?:SIG(?:SEGV|ABRT|BUS|FPE|ILL|KILL|TRAP)|Segmentation fault|Floating.point exception|Bus error|Illegal instruction|Aborted|Killed|core dumped)\b"/>
        <RegExpr attribute="Good" String="\[ +(?:OK|PASSED) +\]|\b(?:PASSED|PASS|Passed|ok$)\b"/>
        <RegExpr attribute="Bad" String="\[  FAILED  \]|\b(?:FAILED|FAIL|ERROR|Failure$|Traceback|Caused by|panicked|\w*(?:Error|Exception)(?=:|$))\b|\*\*\*Failed"/>
        <RegExpr attribute="Notice" String="\[  SKIPPED \]|\b(?:SKIPPED|SKIP|XFAIL|XPASS|RERUN|WARN(?:ING)?|[Ww]arning(?=:))\b"/>
        <RegExpr attribute="Faint" String="\[(?: RUN +|-{10}|={10}| *\d+%)\]|\b0x[0-9a-fA-F]+\b"/>
        <RegExpr attribute="Function" String="(?&lt;=\d in |\d, in |\.py::)[\w&lt;&gt;.:~]+"/>
        <RegExpr attribute="Function" String="(?&lt;![\w:~./])[A-Za-z_~][\w:~.$]*(?=\(|\+0x|  \S+(?::\d+|\.so\S*)$)"/>
        <RegExpr attribute="Path" String="(?&lt;![\w./\\-])[\w./\\+-]+\.(?:pyx?|cc|cpp|cxx|cu|c|h|hpp|rs|go|java|scala|kt|sh|so)\b(?::\d+|\.\d+)*"/>
        <DetectIdentifier/>
      </context>
    </contexts>
    <itemDatas>
      <itemData name="Plain" defStyleNum="dsNormal"/>
      <itemData name="Faint" defStyleNum="dsComment"/>
      <itemData name="Command" defStyleNum="dsAttribute"/>
      <itemData name="Heading" defStyleNum="dsKeyword"/>
      <itemData name="Fatal" defStyleNum="dsWarning" bold="1"/>
      <itemData name="Bad" defStyleNum="dsWarning"/>
      <itemData name="Good" defStyleNum="dsPreprocessor"/>
      <itemData name="Notice" defStyleNum="dsInformation"/>
      <itemData name="Function" defStyleNum="dsFunction"/>
      <itemData name="Path" defStyleNum="dsDataType"/>
    </itemDatas>
  </highlighting>
</language>
