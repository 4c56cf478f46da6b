<?xml version="1.0" encoding="UTF-8"?>
<!-- Nothing goes to the console: standard output belongs to the command. Main sets isobar.log. -->
<Configuration status="off" shutdownHook="disable">
  <Appenders>
    <RollingFile name="file" fileName="${sys:isobar.log:-target/isobar.log}"
                 filePattern="${sys:isobar.log:-target/isobar.log}.%i" createOnDemand="true">
      <PatternLayout charset="UTF-8" pattern="%d{yyyy-MM-dd HH:mm:ss.SSS} %c{1.} %t [%p] %m%n"/>
      <SizeBasedTriggeringPolicy size="2 MB"/>
      <DefaultRolloverStrategy max="1"/>
    </RollingFile>
  </Appenders>
  <Loggers>
    <Root level="warn">
      <AppenderRef ref="file"/>
    </Root>
  </Loggers>
</Configuration>
