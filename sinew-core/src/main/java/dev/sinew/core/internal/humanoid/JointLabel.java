package dev.sinew.core.internal.humanoid;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a joint's name says, whichever tool wrote it.
 *
 * @param words in lower case, without the side or filler: "mixamorig:LeftUpLeg" gives "up leg"
 * @param part the same without numbers
 * @param auxiliary whether it is named as a control, a twist bone, the end of a chain or a limb of a beast
 */
public record JointLabel(
        String words, String part, @Nullable BodySide side, boolean auxiliary) {
    private static final int LONGEST = 128;
    private static final Pattern NAMESPACE = Pattern.compile("^(.*[:|]|(?i:mixamorig)\\d*)");
    private static final Pattern BREAK = Pattern.compile(
            "[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=[A-Za-z])(?=\\d)|(?<=\\d)(?=[A-Za-z])");

    /** A side that is run together with its part, as in "leftarm" and CMU's "rfemur". */
    private static final Pattern JOINED = Pattern.compile("\\b(left|right|[lr](?=femur|tibia|foot|toe|humerus|radius"
            + "|wrist|hand|clavicle|thumb|thigh|shin|calf|knee|ankle|elbow|forearm|upperarm|shoulder|collar|hip))");

    private static final Pattern FILLER = Pattern.compile("|jnt|jt|joint|bone|bn|bend|bind|def|stretch|skin|x");
    private static final Pattern AUXILIARY = Pattern.compile(
            "\\b(ik|fk|pole|target|ctrl|ctl|control|mch|tweak|twist|roll|share|end|nub|leaf|tip|site|vis|socket"
                    + "|front|hind|rear|back)\\b");

    public static JointLabel of(String name) {
        String local = NAMESPACE
                .matcher(name.substring(Math.max(0, name.length() - LONGEST)))
                .replaceFirst("");
        String spaced = BREAK.matcher(local).replaceAll(" ").toLowerCase(Locale.ROOT);
        BodySide side = null;
        List<String> words = new ArrayList<>();
        for (String word : JOINED.matcher(spaced).replaceAll("$1 ").split(" ", -1)) {
            if (word.equals("l") || word.equals("left")) {
                side = BodySide.LEFT;
            } else if (word.equals("r") || word.equals("right")) {
                side = BodySide.RIGHT;
            } else if (!FILLER.matcher(word).matches()) {
                words.add(word);
            }
        }
        String all = String.join(" ", words);
        words.removeIf(word -> Character.isDigit(word.charAt(0)));
        return new JointLabel(
                all, String.join(" ", words), side, AUXILIARY.matcher(all).find());
    }
}
