<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>tarball</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${distribution}</directory>
      <outputDirectory>.</outputDirectory>
      <directoryMode>0755</directoryMode>
      <excludes>
        <!-- A class archive fits only the path and the Java that it was made for. -->
        <exclude>lib/cds/*.jsa*</exclude>
      </excludes>
    </fileSet>
  </fileSets>
</assembly>
