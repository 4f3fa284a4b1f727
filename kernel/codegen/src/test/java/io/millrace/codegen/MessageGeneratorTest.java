package io.millrace.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Covers files and refusals. What generated code does is tested in the protocol module, which compiles it. */
class MessageGeneratorTest {
    private static final String COUNT = "{name: Count, type: int32, versions: 0+, about: Borrowed}";

    @TempDir
    Path specs;

    @TempDir
    Path output;

    @Test
    void dataSpecsGiveTheirClassesAloneWithoutTheSpecsProse() throws IOException {
        writeData("Topic", COUNT);
        write("Gone", "{type: data, name: Gone, validVersions: none}");

        generate();

        assertThat(source("Topic").getParent().toFile().list()).containsExactly("Topic.java");
        assertThat(source("Topic"))
                .content()
                .contains("package a.b;", "HIGHEST_VERSION = 2")
                .doesNotContain("Borrowed");
    }

    @Test
    void rewritesOnlyWhatChangedAndDeletesOnlyItsOwnLeftovers() throws IOException {
        writeData("Same", COUNT);
        writeData("Changed", COUNT);
        writeData("Removed", COUNT);
        generate();
        FileTime longAgo = FileTime.fromMillis(0);
        Files.setLastModifiedTime(source("Same"), longAgo);
        Files.writeString(source("ByHand"), "class ByHand {}");
        writeData("Changed", "{name: Other, type: bool, versions: 0+}");
        Files.delete(specs.resolve("Removed.json"));

        generate();

        assertThat(Files.getLastModifiedTime(source("Same"))).isEqualTo(longAgo);
        assertThat(source("Changed")).content().contains("boolean other()");
        assertThat(source("Removed")).doesNotExist();
        assertThat(source("ByHand")).exists();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            name: F, type: int33, versions: 0+                                | unknown type 'int33'
            name: F, type: int32                                              | 'versions' is missing
            name: F, type: int32, versions: 2-1                               | 'versions' is '2-1'
            name: F, type: int32, versions: 0+, nullable: 0+                  | unknown key 'nullable'
            name: F, type: int32, versions: 0+, nullableVersions: 0+          | cannot be null
            name: F, type: string, versions: 0+, default: null                | never nullable
            name: F, type: int8, versions: 0+, default: 128                   | '128' is no default for int8
            name: F, type: uint16, versions: 0+, default: -1                  | '-1' is no default for uint16
            name: F, type: bool, versions: 0+, default: yes                   | 'yes' is no default for bool
            name: F, type: int32, versions: 0+, tag: 0                        | only in the flexible versions
            name: F, type: int32, versions: 1+, taggedVersions: 2+, tag: 0    | in all its versions or in none
            name: F, type: int32, versions: 1+, taggedVersions: 1+            | 'tag' is missing
            name: F, type: int32, versions: 1+, tag: 9                        | 'tagged' has the same tag
            name: F, type: records, versions: 1+, tag: 0                      | cannot hold records
            name: F, type: []bytes, versions: 0+                              | Wrap it in a struct
            name: F, type: int32, versions: 0+, fields: [ ]                   | only a struct has 'fields'
            name: F, type: Topic, versions: 0+                                | contains itself
            name: F, type: Topic, versions: 0+, fields: [ ]                   | declared twice
            name: Tagged, type: int32, versions: 0+                           | another field has this name
            name: Class, type: int32, versions: 0+                            | Java reserves 'class'
            """)
    void aBadFieldIsNamedWithItsFile(String field, String cause) throws IOException {
        writeData("Topic", "{name: Tagged, type: bool, versions: 1+, tag: 9}, {" + field + "}");

        assertRefused("Topic.json: " + field.replaceAll("name: (\\w+).*", "$1"), cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            type: overlay, name: Nothing                                                   | no spec is named 'Nothing'
            type: overlay, name: Topic, validVersions: 1+                                  | may only widen 0-2
            type: overlay, name: Topic, fields: [ ]                                        | unknown key 'fields'
            type: overlay, name: Topic, taggedFields: {Part: [ ]}                          | no struct named 'Part'
            type: overlay, name: Topic, taggedFields: {Topic: [{name: F}]}                 | 'tag' is missing
            type: overlay, name: Topic, taggedFields: {Topic: [{name: F, tag: 9999}]}      | from 10000 up
            type: overlay, name: Topic, taggedFields: {Topic: [{name: F, tag: 10000}]}     | 'versions' is missing
            type: data, name: Topic                                                        | has the same name
            type: thing, name: A, validVersions: 0, flexibleVersions: 0+                   | unknown type 'thing'
            type: data, name: A, validVersions: 0+                                         | needs a highest version
            type: data, name: A, validVersions: 0, flexibleVersions: 0                     | must be none or open
            type: request, name: A, validVersions: 0, flexibleVersions: 0+                 | like ExampleRequest
            type: data, type: data                                                         | not valid JSON
            """)
    void aBadSpecOrOverlayIsNamed(String spec, String cause) throws IOException {
        writeData("Topic", COUNT);
        write("Wrong", "{" + spec + "}");

        assertRefused("Wrong.json", cause);
    }

    @Test
    void everyRequestNeedsItsOwnKeyAndAMatchingResponse() throws IOException {
        writeApi("request", "PingRequest", "0-1");
        assertRefused("PingRequest.json", "there is no PingResponse with the key 10000");

        writeApi("response", "PingResponse", "0");
        assertRefused("PingResponse.json", "the versions differ");

        writeApi("request", "PongRequest", "0");
        assertRefused("PongRequest.json", "PingRequest has the key 10000 too");
    }

    @Test
    void badArgumentsAreExplained() {
        assertThatThrownBy(() -> MessageGenerator.main("out", "a.b")).hasMessageContaining("SPEC_FOLDER");
        assertThatThrownBy(() -> MessageGenerator.main(
                        "out", "a.b", specs.resolve("missing").toString()))
                .hasMessageContaining("missing: not a folder");
    }

    private void assertRefused(String place, String cause) {
        assertThatThrownBy(this::generate).isInstanceOf(SpecException.class).hasMessageContainingAll(place, cause);
        assertThat(output).isEmptyDirectory();
    }

    private void generate() throws IOException {
        MessageGenerator.main(output.toString(), "a.b", specs.toString());
    }

    private Path source(String name) {
        return output.resolve("a/b/" + name + ".java");
    }

    private void writeApi(String type, String name, String versions) throws IOException {
        write(
                name,
                "{type: %s, name: %s, apiKey: 10000, validVersions: %s, flexibleVersions: 0+}"
                        .formatted(type, name, versions));
    }

    private void writeData(String name, String fields) throws IOException {
        write(
                name,
                "{type: data, name: %s, validVersions: 0-2, flexibleVersions: 1+, fields: [%s]}"
                        .formatted(name, fields));
    }

    /** Takes JSON without quotes. */
    private void write(String name, String spec) throws IOException {
        Files.writeString(specs.resolve(name + ".json"), spec.replaceAll("(\\[])?[\\w+-]+", "\"$0\""));
    }
}
