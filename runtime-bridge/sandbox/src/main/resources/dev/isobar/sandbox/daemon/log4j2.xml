<?xml version="1.0" encoding="UTF-8"?>
<!-- The daemon runs in the sandbox's own folder. -->
<Configuration shutdownHook="disable">
  <Appenders>
    <RollingFile name="file" fileName="daemon.log" filePattern="daemon.log.%i">
      <PatternLayout charset="UTF-8" pattern="%d{yyyy-MM-dd HH:mm:ss.SSS} %c{1.} %t [%p] %msg%n"/>
      <SizeBasedTriggeringPolicy size="5 MB"/>
      <DefaultRolloverStrategy max="1"/>
    </RollingFile>
  </Appenders>
  <Loggers>
    <Logger name="org.apache.storm.shade" level="warn"/>
    <Logger name="org.apache.storm.logging.ThriftAccessLogger" level="warn"/>
    <Root level="info">
      <AppenderRef ref="file"/>
    </Root>
  </Loggers>
</Configuration>
