package dev.sinew.core.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokenizerTest {
    private static final Tokenizer.Syntax BRACES = new Tokenizer.Syntax(";", ":,{}");

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void wordsAreTheSameInEveryEncodingAndWithAnyBlanks(String encoding) throws IOException {
        String text = "\uFEFF; note\r\nVoil\u00e0\u00a0x:\t\"a; {b}\",0.1,9007199254740993{\r}";
        Tokenizer in = new Tokenizer("a", text.getBytes(encoding), BRACES);

        assertThat(in.word()).isEqualTo("Voil\u00e0");
        assertThat(in.word()).isEqualTo("x");
        assertThat(in.word()).isEqualTo(":");
        assertThat(in.quoted()).isEqualTo("a; {b}");
        assertThat(in.accept(',')).isTrue();
        assertThat(in.decimal()).isEqualTo(0.1);
        in.expect(",");
        assertThat(in.integer()).isEqualTo(9007199254740993L);
        assertThat(in.accept('}')).isFalse();
        assertThat(in.word() + in.word()).isEqualTo("{}");
        assertThat(in.atEnd()).isTrue();
    }

    @Test
    void anErrorGivesTheLineAndTheCause() {
        Tokenizer in = new Tokenizer("a.bvh", "\n\r\n\r1,5".getBytes(StandardCharsets.UTF_8), Tokenizer.Syntax.PLAIN);

        assertThatThrownBy(in::decimal).hasMessageStartingWith("a.bvh: line 4: '1,5' has a decimal comma");
        assertThatThrownBy(in::word).hasMessageContaining("cut short");
    }
}
