<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sinew</groupId>
    <artifactId>sinew</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>sinew-fuzz</artifactId>
  <description>Jazzer targets for the parsers. Their seeds come from the modules' test fixtures.</description>

  <dependencies>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-gltf</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-m2</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-soft</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-arena</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-gltf</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-m2</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-soft</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>org.jmonkeyengine</groupId>
      <artifactId>drako</artifactId>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer</artifactId>
      <version>0.30.0</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>compile</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
