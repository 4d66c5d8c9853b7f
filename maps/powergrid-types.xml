<?xml version="1.0" encoding="UTF-8"?>
<objecttypes>
 <objecttype name="region" color="#c9a662">
  <property name="color" type="color" default="" />
  <property name="rule.no_permit" type="string" default="" />
  <property name="rule.open" type="string" default="" />
  <property name="rule.rebate_coal" type="string" default="" />
  <property name="rule.rebate_garbage" type="string" default="" />
  <property name="rule.rebate_oil" type="string" default="" />
  <property name="rule.rebate_uranium" type="string" default="" />
  <property name="rule.slots" type="string" default="" />
  <property name="rule.start" type="string" propertytype="switch" default="auto" />
  <property name="rule.toll" type="string" default="" />
 </objecttype>
 <objecttype name="city" color="#ffb52e">
  <property name="label" type="string" propertytype="side" default="auto" />
  <property name="region" type="string" default="" />
  <property name="rule.no_permit" type="string" default="" />
  <property name="rule.open" type="string" default="" />
  <property name="rule.rebate_coal" type="string" default="" />
  <property name="rule.rebate_garbage" type="string" default="" />
  <property name="rule.rebate_oil" type="string" default="" />
  <property name="rule.rebate_uranium" type="string" default="" />
  <property name="rule.slots" type="string" default="" />
  <property name="rule.start" type="string" propertytype="switch" default="auto" />
  <property name="rule.toll" type="string" default="" />
 </objecttype>
 <objecttype name="link" color="#f5efe0">
  <property name="cost" type="int" default="-1" />
  <property name="from" type="object" default="0" />
  <property name="to" type="object" default="0" />
 </objecttype>
 <objecttype name="land" color="#5c6b73" />
 <objecttype name="water" color="#5fa9c9" />
 <objecttype name="river" color="#82bee1" />
 <objecttype name="compass" color="#c9a662" />
</objecttypes>
