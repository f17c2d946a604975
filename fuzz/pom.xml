<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.sinew</groupId>
  <artifactId>sinew-fuzz-build</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <description>Builds the fuzz targets against the working tree, with nothing installed.</description>

  <modules>
    <module>..</module>
    <module>targets</module>
  </modules>
</project>
