<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-showonce-flow">
    <comment>ShowOnce flow</comment>
    <comment xml:lang="zh_CN">ShowOnce 流程</comment>
    <sub-class-of type="application/json"/>
    <icon name="showonce"/>
    <glob pattern="*.showflow"/>
  </mime-type>
</mime-info>
