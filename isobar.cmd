@echo off
rem Builds Isobar if it has not been built, then opens the window or runs a command.
rem After changing the sources, run: mvn -Dquick -DskipTests package
setlocal
set "ROOT=%~dp0"
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

if not exist "%ROOT%app\target\launcher.stamp" (
  echo Building Isobar. The first time, Maven downloads its libraries. 1>&2
  call mvn -B -q -Dquick -DskipTests -f "%ROOT%pom.xml" package 1>&2 || exit /b 1
  type nul >"%ROOT%app\target\launcher.stamp"
)

for /f "usebackq delims=" %%c in ("%ROOT%app\target\classpath.txt") do set "CLASSPATH=%ROOT%app\target\classes;%%c"
"%JAVA%" -XX:+UseSerialGC -Dfile.encoding=UTF-8 "-Disobar.samples=%ROOT%samples" dev.isobar.app.Main %*
exit /b %ERRORLEVEL%
