<?xml version="1.0" encoding="UTF-8"?>
<!-- The file names and the line pattern are Storm's own, so that a sandbox's logs read like a cluster's. -->
<Configuration shutdownHook="disable">
  <Properties>
    <Property name="file">${sys:storm.id}/${sys:worker.port}/worker.log</Property>
  </Properties>
  <Appenders>
    <RollingFile name="A1" fileName="${sys:workers.artifacts}/${file}"
                 filePattern="${sys:isobar.sandbox.rolled.logs}/${file}.%i.gz">
      <PatternLayout charset="UTF-8" pattern="%d{yyyy-MM-dd HH:mm:ss.SSS} %c{1.} %t [%p] %msg%n"/>
      <SizeBasedTriggeringPolicy size="20 MB"/>
      <DefaultRolloverStrategy max="4"/>
    </RollingFile>
  </Appenders>
  <Loggers>
    <Logger name="org.apache.storm.shade.org.apache.zookeeper" level="warn"/>
    <Logger name="org.apache.storm.shade.org.apache.curator" level="warn"/>
    <Logger name="org.apache.storm.shade.uk.org.lidalia.sysoutslf4j" level="error"/>
    <Root level="info">
      <AppenderRef ref="A1"/>
    </Root>
  </Loggers>
</Configuration>
