<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.sinew</groupId>
    <artifactId>sinew</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>sinew-soft</artifactId>
  <description>Tetrahedral meshes, their UVs, the soft-body solver and cutting.</description>

  <properties>
    <module.name>dev.sinew.soft</module.name>
    <!-- Nearly all of this runs long, and its tests for garbage must see the code that users get. -->
    <test.compiler/>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
