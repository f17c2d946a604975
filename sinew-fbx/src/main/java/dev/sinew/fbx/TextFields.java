package dev.sinew.fbx;

import dev.sinew.core.format.ModelFile;
import dev.sinew.core.support.Decimals;
import dev.sinew.core.support.Tokenizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the fields of an ASCII file: {@code Name: value, value { fields }}. */
final class TextFields {
    private static final Tokenizer.Syntax SYNTAX = new Tokenizer.Syntax(";", "{},:*\";");

    /** How C libraries print numbers that are not finite. Exporters leave such in normals and tangents. */
    private static final Pattern NOT_FINITE = Pattern.compile("(?i)[+-]?([sq]?nan.*|inf.*|\\d\\.#.*|[\\d.]+e\\+?\\d+)");

    private final ModelFile file;
    private final Tokenizer text;
    private final FbxField.Origin origin;
    private final WorkAllowance allowance;

    private TextFields(ModelFile file, WorkAllowance allowance) {
        this.file = file;
        this.allowance = allowance;
        text = new Tokenizer(file.name(), file.bytes(), SYNTAX);
        origin = text::errorAt;
    }

    /** A field whose children are the file's top level. */
    static FbxField read(ModelFile file, WorkAllowance allowance) {
        return new TextFields(file, allowance).root();
    }

    private FbxField root() {
        FbxField header = field(0);
        long version = header.child("FBXVersion").integer(0, 0);
        if (version == 0) {
            throw header.bad("has no FBXVersion. The file is damaged, or older than FBX 7.1");
        }
        String fault = FbxField.versionFault(version);
        if (fault != null) {
            throw file.bad(fault);
        }
        List<FbxField> top = new ArrayList<>(List.of(header));
        while (!text.atEnd()) {
            top.add(field(0));
        }
        FbxField root = new FbxField(origin, text.offset(), "the file", List.of(), top);
        // Nothing marks the end of an ASCII file, but this section comes after all the objects.
        if (root.children("Connections").isEmpty()) {
            throw root.bad("ends before its Connections section. It has been cut short");
        }
        return root;
    }

    private FbxField field(int depth) {
        String name = text.word();
        int start = text.offset();
        if (!text.accept(':')) {
            throw text.error("expected a name and a colon, but found " + Decimals.quote(name)
                    + (text.atEnd() ? ". The file has been cut short" : ""));
        }

        if (text.atEnd()) {
            throw text.error("the file ends after " + Decimals.quote(name) + ". It has been cut short");
        }
        if (depth == FbxField.MAX_DEPTH) {
            throw text.error("fields are nested deeper than the limit of " + FbxField.MAX_DEPTH);
        }
        List<Object> values = new ArrayList<>();
        List<FbxField> children = new ArrayList<>();
        FbxField field = new FbxField(origin, start, name, values, children);
        allowance.hold(field, 48);
        if (text.accept('*')) {
            values.add(array(field));
            return field;
        }
        // Embedded images are written with a comma before the first value.
        text.accept(',');
        for (boolean more = true; more && hasValue(); more = text.accept(',')) {
            allowance.hold(field, 12);
            values.add(value());
        }
        if (text.accept('{')) {
            while (!text.accept('}')) {
                children.add(field(depth + 1));
            }
        }
        return field;
    }

    /** False before a brace or the next field's name. */
    private boolean hasValue() {
        int next = text.peek();
        if (!Character.isLetter(next)) {
            return next != '{' && next != '}';
        }
        int start = text.offset();
        text.word();
        boolean isName = text.peek() == ':';
        text.seek(start);
        return !isName;
    }

    private Object value() {
        if (text.peek() == '"') {
            return text.quoted().replace("&quot;", "\"").replace("&cr;", "\r").replace("&lf;", "\n");
        }
        String word = text.word();
        if (word.length() == 1 && Character.isLetter(word.charAt(0))) {
            // As in "Shading: T", where a binary file has the letter's code.
            return (long) word.charAt(0);
        }
        if (Character.isLetter(word.charAt(0)) && !NOT_FINITE.matcher(word).matches()) {
            return word;
        }
        double number = number(word);
        // Ids and times can have more digits than a double holds.
        return Math.abs(number) < 0x1p63 && word.chars().allMatch(c -> c == '-' || Character.isDigit(c))
                ? (Object) text.integer(word)
                : (Object) number;
    }

    private double number(String word) {
        double number = Decimals.parseDouble(word);
        if (Double.isNaN(number) && !NOT_FINITE.matcher(word).matches()) {
            throw text.error(Decimals.fault(word));
        }
        return number;
    }

    /** Reads {@code 3 { a: 1,2,3 }}. */
    private TextArray array(FbxField field) {
        int length = text.count(text.integer());
        allowance.hold(field, 2L * length);
        double[] numbers = new double[length];
        text.expect("{");
        int read = 0;
        if (text.peek() != '}') {
            text.expect("a");
            text.expect(":");
        }
        for (text.accept(','); !text.accept('}'); text.accept(',')) {
            double number = number(text.word());
            if (read < length) {
                numbers[read] = number;
            }
            read++;
        }
        if (read != length) {
            throw field.bad("has an array length of " + length + ", but holds " + read + " numbers");
        }
        return new TextArray(numbers);
    }
}
