<?xml version="1.0" encoding="UTF-8"?>
<!-- The jars that the tests of the reports use. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
    <modelVersion>4.0.0</modelVersion>
    <groupId>dev.opflip</groupId>
    <artifactId>report-tests</artifactId>
    <version>1</version>
    <packaging>pom</packaging>
    <dependencies>
        <dependency>
            <groupId>junit</groupId>
            <artifactId>junit</artifactId>
            <version>4.13.2</version>
        </dependency>
        <dependency>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-aggregator</artifactId>
            <version>1.30.2</version>
        </dependency>
    </dependencies>
</project>
