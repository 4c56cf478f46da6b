@echo off
rem Builds Isobar if it has not been built, then opens the window or runs a command.
rem After changing the sources, run: mvn -Dquick -Dmaven.test.skip package
setlocal
set "ROOT=%~dp0"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

if not exist "%ROOT%app\target\launcher.stamp" (
  echo Building Isobar. The first time, Maven downloads its libraries. 1>&2
  call mvn -B -q -Dquick -Dmaven.test.skip -f "%ROOT%pom.xml" -pl app -am package 1>&2 || exit /b 1
  type nul >"%ROOT%app\target\launcher.stamp"
)

"%JAVA%" "-Disobar.samples=%ROOT%samples" "-Disobar.libraries=%ROOT%libraries\target" "@%ROOT%app\target\java.args" %*
exit /b %ERRORLEVEL%
