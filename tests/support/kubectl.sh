#!/bin/sh
# Stands in for kubectl. The pod is POD_FOLDER/pod.json, and its container "app" is this machine.
case $1 in
wait) ;;
get) cat "$POD_FOLDER/pod.json" ;;
logs) [ "$4" = app ] && echo 'INFO 1 --- [main] a.App : Started App in 1.5 seconds (process running for 2.0)' ;;
exec) [ "$5" = app ] && shift 6 && JAVA_TOOL_OPTIONS=$POD_OPTIONS exec "$@" ;;
*) exit 1 ;;
esac
