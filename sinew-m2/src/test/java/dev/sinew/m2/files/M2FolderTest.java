package dev.sinew.m2.files;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinew.core.BadInputException;
import dev.sinew.m2.files.Sibling.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class M2FolderTest {
    @TempDir
    Path temp;

    private Path create(String name) throws IOException {
        Files.createDirectories(temp.resolve(name).getParent());
        return Files.writeString(temp.resolve(name), name);
    }

    private M2Folder folder() {
        return M2Folder.beside(temp.resolve("imp/Imp.m2"));
    }

    private ListFile list(String text) throws IOException {
        return ListFile.read(Files.writeString(temp.resolve("list.csv"), text));
    }

    @Test
    void namesMatchInAnyLetterCase() throws IOException {
        create("imp/imp0060-00.ANIM");

        assertThat(folder().read(new Sibling(Kind.ANIM, "Imp0060-00.anim", 0)))
                .asString(UTF_8)
                .isEqualTo("imp/imp0060-00.ANIM");
        assertThat(folder().read(new Sibling(Kind.ANIM, "Imp0061-00.anim", 0))).isNull();
    }

    @Test
    void filesNamedByIdAreFound() throws IOException {
        Path anim = create("imp/9043.anim");
        Path texture = create("imp/imp_4000000000.blp");

        assertThat(folder().read(new Sibling(Kind.ANIM, "Imp0060-00.anim", 9043)))
                .isEqualTo(Files.readAllBytes(anim));
        assertThat(folder().read(new Sibling(Kind.BLP, "", (int) 4_000_000_000L)))
                .isEqualTo(Files.readAllBytes(texture));
        assertThat(folder().read(new Sibling(Kind.SKIN, "", 9043))).isNull();
    }

    @Test
    void theListFileLeadsToARootOrBesideTheModel() throws IOException {
        Path parent = create("client/Character/Orc/Orc.skel");
        Path skin = create("imp/other00.skin");
        M2Folder folder = folder().withRoots(List.of(temp.resolve("client")))
                .withListFile(list("7;character/orc/orc.skel\n8;creature/other/other00.skin\n"));

        assertThat(folder.read(new Sibling(Kind.SKEL, "", 7))).isEqualTo(Files.readAllBytes(parent));
        assertThat(folder.read(new Sibling(Kind.SKIN, "Imp00.skin", 8))).isEqualTo(Files.readAllBytes(skin));
    }

    @Test
    void rootsAreSearchedInOrderAndThenTheModelsFolder() throws IOException {
        Path patched = create("patch/Spells/Fire.blp");
        Path base = create("base/SPELLS/fire.BLP");
        Path beside = create("imp/Fire.blp");
        Sibling fire = new Sibling(Kind.BLP, "SPELLS\\FIRE.BLP", 0);

        assertThat(folder().withRoots(List.of(temp.resolve("patch"), temp.resolve("base")))
                        .read(fire))
                .isEqualTo(Files.readAllBytes(patched));
        assertThat(folder().withRoots(List.of(temp.resolve("imp"), temp.resolve("base")))
                        .read(fire))
                .isEqualTo(Files.readAllBytes(base));
        assertThat(folder().read(fire)).isEqualTo(Files.readAllBytes(beside));
        assertThatThrownBy(() -> folder().withRoots(List.of(beside))).hasMessageContaining("not a folder");
    }

    @Test
    void aModelsPathNeverLeavesTheFolder() throws IOException {
        Path outside = create("outside.blp");
        create("imp/Imp.m2");
        Files.createSymbolicLink(temp.resolve("imp/up"), temp);

        for (String path :
                List.of("..\\outside.blp", "../outside.blp", outside.toString(), "up\\outside.blp", "a\0b")) {
            assertThat(folder().read(new Sibling(Kind.BLP, path, 0))).as(path).isNull();
        }
    }

    @Test
    void aFileAddedAfterAMissIsFound() throws IOException {
        create("imp/Imp.m2");
        Files.setLastModifiedTime(temp.resolve("imp"), FileTime.fromMillis(0));
        M2Folder folder = folder();
        Sibling late = new Sibling(Kind.ANIM, "Late.anim", 0);
        assertThat(folder.contains(late)).isFalse();

        create("imp/late.anim");

        assertThat(folder.contains(late)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "9;z.blp\n12;a b/c.blp",
                "\ufeff12;a b/c.blp\r\n9;z.blp\r\n",
                "9;z.blp\r12;a b/c.blp\r",
                "My list\n\nid,path\n\"9\",\"z.blp\"\n\"12\",\"a b/c.blp\",,\n,,\n",
                "9\tz.blp\n# note\n\n  12\ta b/c.blp  \n12\tlater.blp",
                "9 z.blp\n012 ; a b/c.blp # note"
            })
    void aListFileReadsTheSameHoweverItWasSaved(String text) throws IOException {
        ListFile list = list(text);

        assertThat(list.path(12)).contains("a b/c.blp");
        assertThat(list.path(9)).contains("z.blp");
        assertThat(list.path(10)).isEmpty();
        assertThat(list.path(-1)).isEmpty();
    }

    @Test
    void aListFileThatIsSomethingElseNamesTheCause() throws IOException {
        assertThatThrownBy(() -> list("9;z.blp\r\ny.blp;8"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("line 2");
        assertThatThrownBy(() -> list("5,408,779;z.blp")).hasMessageContaining("plain digits");
    }

    @Test
    void aListFileMayBeUtf16() throws IOException {
        Path wide = Files.write(temp.resolve("wide.csv"), "\ufeff9;z.blp\r\n".getBytes(UTF_16LE));

        assertThat(ListFile.read(wide).path(9)).contains("z.blp");
    }
}
