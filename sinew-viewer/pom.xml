<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.sinew</groupId>
    <artifactId>sinew</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>sinew-viewer</artifactId>
  <description>The local web viewer.</description>

  <properties>
    <module.name>dev.sinew.viewer</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-gltf</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-rewind</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-soft</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-character</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-match</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>io.javalin</groupId>
      <artifactId>javalin</artifactId>
      <version>7.3.0</version>
    </dependency>
    <dependency>
      <!-- Keep in step with the import map in index.html, and with @types/three in package.json. -->
      <groupId>org.webjars.npm</groupId>
      <artifactId>three</artifactId>
      <version>0.181.1</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <!-- It downloads browsers; the tests take theirs from the PATH. -->
          <groupId>org.seleniumhq.selenium</groupId>
          <artifactId>selenium-manager</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-formats</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
