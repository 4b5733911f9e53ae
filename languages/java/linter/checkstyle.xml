<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Sun's conventions, without those on Javadoc. -->
<module name="Checker">
  <module name="FileLength"/>
  <module name="FileTabCharacter"/>
  <module name="LineLength"/>
  <module name="NewlineAtEndOfFile"/>
  <module name="RegexpSingleline">
    <property name="format" value="[ \t]$"/>
    <property name="message" value="Line ends in white space."/>
  </module>

  <module name="TreeWalker">
    <!-- Names -->
    <module name="ConstantName"/>
    <module name="LocalFinalVariableName"/>
    <module name="LocalVariableName"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="PackageName"/>
    <module name="ParameterName"/>
    <module name="StaticVariableName"/>
    <module name="TypeName"/>

    <!-- Likely mistakes -->
    <module name="EmptyBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="HiddenField"/>
    <module name="InnerAssignment"/>
    <module name="MissingSwitchDefault"/>
    <module name="NeedBraces"/>
    <module name="TodoComment"/>
    <module name="UpperEll"/>

    <!-- Needless code -->
    <module name="AvoidNestedBlocks"/>
    <module name="RedundantImport"/>
    <module name="RedundantModifier"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="UnusedImports"/>

    <!-- Design -->
    <module name="AvoidStarImport"/>
    <module name="FinalClass"/>
    <module name="FinalParameters"/>
    <module name="HideUtilityClassConstructor"/>
    <module name="IllegalImport"/>
    <module name="InterfaceIsType"/>
    <module name="MagicNumber"/>
    <module name="MethodLength"/>
    <module name="ParameterNumber"/>
    <module name="VisibilityModifier"/>

    <!-- Layout -->
    <module name="ArrayTypeStyle"/>
    <module name="EmptyForIteratorPad"/>
    <module name="GenericWhitespace"/>
    <module name="Indentation"/>
    <module name="LeftCurly"/>
    <module name="MethodParamPad"/>
    <module name="ModifierOrder"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="NoWhitespaceAfter"/>
    <module name="NoWhitespaceBefore"/>
    <module name="OperatorWrap"/>
    <module name="ParenPad"/>
    <module name="RightCurly"/>
    <module name="TypecastParenPad"/>
    <module name="WhitespaceAfter"/>
    <module name="WhitespaceAround"/>
  </module>
</module>
