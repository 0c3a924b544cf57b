<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- A fixture that needs an odd construct says so in place: @SuppressWarnings("checkstyle:EmptyBlock"). -->
<module name="Checker">
    <property name="charset" value="UTF-8"/>

    <!-- Checkstyle cannot parse module declarations. -->
    <module name="BeforeExecutionExclusionFileFilter">
        <property name="fileNamePattern" value="module-info\.java$"/>
    </module>
    <module name="SuppressWarningsFilter"/>

    <!-- In these fixtures a line is one case with its expectation, so a whole method or `if` may stand on it. -->
    <module name="SuppressionSingleFilter">
        <property name="files" value="testdata.(catalog|test-selection)."/>
        <property name="checks" value="LeftCurly|NeedBraces|OneStatementPerLine|FallThrough"/>
    </module>
    <!-- One file declares every kind of class that could be taken for a test. -->
    <module name="SuppressionSingleFilter">
        <property name="files" value="testdata.test-selection."/>
        <property name="checks" value="OuterTypeFilename|Indentation"/>
    </module>
    <!-- A class is one case, mostly on one line, and has the id of its mutator for a name. -->
    <module name="SuppressionSingleFilter">
        <property name="files" value="testdata.bytecode.operators."/>
        <property name="checks" value="Curly|OneStatementPerLine|TypeName|OuterTypeFilename"/>
    </module>
    <!-- Crowded lines are what these test. -->
    <module name="SuppressionSingleFilter">
        <property name="files" value="testdata.source.fixture."/>
        <property name="checks" value="LeftCurly|NeedBraces|Whitespace"/>
    </module>
    <!-- Only its bytecode matters. -->
    <module name="SuppressionSingleFilter">
        <property name="files" value="testdata.bytecode.classic.Classic\.java"/>
        <property name="checks" value="EqualsHashCode"/>
    </module>

    <module name="FileTabCharacter"/>
    <module name="NewlineAtEndOfFile"/>
    <module name="LineLength">
        <property name="max" value="120"/>
        <!-- A fixture's list of expected mutants cannot wrap. -->
        <property name="ignorePattern" value=" //: "/>
    </module>
    <module name="RegexpSingleline">
        <property name="format" value="\s+$"/>
        <property name="message" value="Line has trailing spaces."/>
    </module>

    <module name="TreeWalker">
        <module name="SuppressWarningsHolder"/>

        <!-- Layout -->
        <module name="Indentation">
            <property name="basicOffset" value="4"/>
        </module>
        <module name="LeftCurly"/>
        <module name="RightCurly"/>
        <module name="NeedBraces"/>
        <module name="OneStatementPerLine"/>
        <module name="ModifierOrder"/>
        <module name="ArrayTypeStyle"/>
        <module name="UpperEll"/>
        <module name="GenericWhitespace"/>
        <module name="ParenPad"/>
        <module name="WhitespaceAfter"/>
        <module name="WhitespaceAround">
            <property name="allowEmptyConstructors" value="true"/>
            <property name="allowEmptyLambdas" value="true"/>
            <property name="allowEmptyMethods" value="true"/>
            <property name="allowEmptyTypes" value="true"/>
        </module>

        <!-- Imports -->
        <module name="AvoidStarImport"/>
        <module name="RedundantImport"/>
        <module name="UnusedImports"/>

        <!-- Names -->
        <module name="PackageName"/>
        <module name="TypeName"/>
        <module name="OuterTypeFilename"/>
        <module name="MethodName"/>
        <module name="MemberName"/>
        <module name="ConstantName"/>
        <module name="ParameterName"/>
        <module name="LocalVariableName"/>

        <!-- Likely mistakes -->
        <module name="EmptyBlock">
            <property name="option" value="text"/>
        </module>
        <module name="EmptyCatchBlock"/>
        <module name="EmptyStatement"/>
        <module name="EqualsHashCode"/>
        <module name="FallThrough"/>
        <module name="SimplifyBooleanExpression"/>
        <module name="StringLiteralEquality"/>
    </module>
</module>
