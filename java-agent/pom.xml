<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.opflip</groupId>
  <artifactId>opflip-agent</artifactId>
  <version>0.1.0</version>
  <description>Runs tests inside opflip's worker JVMs. The opflip binary embeds its jars.</description>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>8</maven.compiler.release>
    <!-- build.rs points this into cargo's output folder. -->
    <agent.output>${project.basedir}/target</agent.output>
  </properties>

  <!-- All provided: the agent uses the versions on the user's class path. -->
  <dependencies>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <version>1.13.4</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <version>5.13.4</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.testng</groupId>
      <artifactId>testng</artifactId>
      <version>7.5.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.scalatest</groupId>
      <artifactId>scalatest-core_2.13</artifactId>
      <version>3.2.19</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <directory>${agent.output}</directory>
    <finalName>opflip</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <configuration>
          <compilerArgs>
            <arg>-Xlint:all</arg>
            <!-- Newer JDKs warn that release 8 is obsolete. -->
            <arg>-Xlint:-options</arg>
            <arg>-Werror</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
        <configuration>
          <!-- Otherwise a change to this file would leave the jars as they are. -->
          <forceCreation>true</forceCreation>
          <archive>
            <addMavenDescriptor>false</addMavenDescriptor>
            <compress>false</compress>
          </archive>
        </configuration>
        <executions>
          <!-- On the class path, where the adapters see the test frameworks. -->
          <execution>
            <id>default-jar</id>
            <configuration>
              <excludes>
                <!-- Reproduce runs from this jar alone, and needs the protocol's enums. -->
                <exclude>dev/opflip/runtime/Snapshots.class</exclude>
                <exclude>java/**</exclude>
                <exclude>dev/opflip/recorder/**</exclude>
              </excludes>
              <archive>
                <manifestEntries>
                  <Premain-Class>dev.opflip.agent.Agent</Premain-Class>
                  <Can-Retransform-Classes>true</Can-Retransform-Classes>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
          <!-- For the JVM of a build's own tests. It puts itself on the boot class path. -->
          <execution>
            <id>recorder</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>recorder</classifier>
              <includes>
                <include>dev/opflip/recorder/**</include>
              </includes>
              <archive>
                <manifestEntries>
                  <Premain-Class>dev.opflip.recorder.Recorder</Premain-Class>
                  <Boot-Class-Path>opflip-recorder.jar</Boot-Class-Path>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
          <!-- On the boot class path, where classes of every loader see it. -->
          <execution>
            <id>runtime</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>runtime</classifier>
              <includes>
                <include>dev/opflip/runtime/**</include>
                <include>java/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
