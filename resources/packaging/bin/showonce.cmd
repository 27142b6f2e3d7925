@echo off
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\ShowOnce.exe" "%~dp0..\app.asar\dist\cli\showonce.js" %*
