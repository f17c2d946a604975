@echo off
rem Runs Sinew on SINEW_JAVA, else on JAVA_HOME, else on the java on PATH. SINEW_OPTS adds JVM options.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
if defined SINEW_JAVA set "JAVA=%SINEW_JAVA%"
rem Sinew itself decides whether this JDK runs the vector kernels.
"%JAVA%" -Djoml.nounsafe --enable-native-access=ALL-UNNAMED --add-modules=jdk.incubator.vector %SINEW_OPTS% -jar "%~dp0..\sinew-cli.jar" %*
exit /b %ERRORLEVEL%
