@echo off
rem Runs a command in this console, on the Java runtime that came with Isobar.
"%~dp0..\runtime\bin\java.exe" "@%~dp0..\app\java.args" "-Disobar.samples=%~dp0..\app\samples" "-Disobar.libraries=%~dp0..\app\libraries" -jar "%~dp0..\app\isobar.jar" %*
exit /b %ERRORLEVEL%
