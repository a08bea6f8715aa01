; Lists Walkscope under "Open with" for .log files. electron-builder's own associations would make it their default.
!macro customInstall
  WriteRegStr SHCTX "Software\Classes\Walkscope.Log" "" "Terraform log"
  WriteRegStr SHCTX "Software\Classes\Walkscope.Log\shell\open\command" "" '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" "%1"'
  WriteRegStr SHCTX "Software\Classes\.log\OpenWithProgids" "Walkscope.Log" ""
!macroend

!macro customUnInstall
  DeleteRegValue SHCTX "Software\Classes\.log\OpenWithProgids" "Walkscope.Log"
  DeleteRegKey SHCTX "Software\Classes\Walkscope.Log"
!macroend
