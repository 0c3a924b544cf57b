<?xml version="1.0" encoding="UTF-8"?>
<!-- Only fetches Checkstyle, for lint-java.sh. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
    <modelVersion>4.0.0</modelVersion>
    <groupId>dev.opflip</groupId>
    <artifactId>checkstyle-runner</artifactId>
    <version>1</version>
    <packaging>pom</packaging>

    <dependencies>
        <dependency>
            <groupId>com.puppycrawl.tools</groupId>
            <artifactId>checkstyle</artifactId>
            <version>10.26.1</version>
        </dependency>
    </dependencies>
</project>
