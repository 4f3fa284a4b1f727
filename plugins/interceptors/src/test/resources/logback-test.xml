<!-- No appender: the tests add their own. -->
<configuration>
  <root level="INFO"/>
</configuration>
