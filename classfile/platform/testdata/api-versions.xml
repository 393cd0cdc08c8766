<?xml version="1.0" encoding="utf-8"?>
<!-- An invented platform, in the forms that old and new SDKs write. -->
<api version="4">
	<sdk id="30" shortname="R-ext" name="R Extensions" reference="android/os/Build$VERSION_CODES$R"/>
	<class name="java/lang/Object" since="1">
		<method name="&lt;init>()V"/>
		<method name="hashCode()I"/>
	</class>
	<class name="android/toy/Base" module="framework" since="9">
		<extends name="java/lang/Object"/>
		<method name="spin(I)V"/>
		<method name="wobble()V" since="36.1" sdks="30:20,0:36.1"/>
	</class>
	<class name="android/toy/Top" since="1" deprecated="30">
		<extends name="android/toy/Base" since="9"/>
		<extends name="java/lang/Object"/>
		<implements name="android/toy/Hidden"/>
		<implements name="android/toy/Humming" since="4" removed="20"/>
		<method name="&lt;init>()V"/>
		<method name="stop()V" deprecated="11" removed="23"/>
		<field name="COLOUR" since="21"/>
	</class>
	<class name="android/toy/Humming" since="5">
		<method name="hum()V"/>
	</class>
	<class name="org/apache/toy/Client" removed="23"/>
	<class name="android/toy/Future" since="37.0"/>
	<class name="android/toy/Modular" since="33" sdks="30:2,31:2,0:33">
		<method name="first()V"/>
		<method name="later()V" since="34"/>
		<method name="early()V" since="10000" sdks="30:9,31:2147483647"/>
		<field name="BUILT_IN" sdks="0:33"/>
	</class>
	<class name="android/toy/Preview" since="10000"/>
</api>
