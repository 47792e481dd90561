<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>io.github.flakescope.flakescope</id>
  <name>flakescope</name>
  <summary>Explore test logs and crashes</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Open a folder of raw logs from repeated test runs, and see how often they crash, in which test, whether it is one
      bug or several, what sets the bad runs apart, and whether a patch helped.
    </p>
  </description>
  <launchable type="desktop-id">io.github.flakescope.flakescope.desktop</launchable>
  <provides>
    <binary>flakescope</binary>
    <binary>flakescope-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
