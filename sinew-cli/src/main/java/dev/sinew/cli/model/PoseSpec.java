package dev.sinew.cli.model;

import dev.sinew.cli.common.ModelOptions;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Poser;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

/** What {@code --at} takes: {@code rest}, or layers {@code CLIP:SECONDS[:WEIGHT]} joined by commas. */
record PoseSpec(String text, List<Layer> layers) {
    private static final String NUMBER = "\\s*([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)\\s*";

    /** A clip's name may itself hold colons and commas, so a layer ends only after its numbers. */
    private static final Pattern LAYER = Pattern.compile("\\G(.+?):" + NUMBER + "(?::" + NUMBER + ")?(?:,|$)");

    record Layer(String clip, float seconds, float weight) {}

    static PoseSpec parse(String text) {
        List<Layer> layers = new ArrayList<>();
        Matcher matcher = LAYER.matcher(text);
        int end = 0;
        while (matcher.find()) {
            Layer layer = new Layer(
                    matcher.group(1).strip(),
                    Float.parseFloat(matcher.group(2)),
                    matcher.group(3) == null ? 1 : Float.parseFloat(matcher.group(3)));
            if (!Float.isFinite(layer.seconds) || !Float.isFinite(layer.weight) || layer.weight < 0) {
                throw new TypeConversionException(
                        "'" + text + "' needs finite numbers, and weights that are not negative");
            }
            layers.add(layer);
            end = matcher.end();
        }
        if ((end < text.length() || layers.isEmpty()) && !text.strip().equalsIgnoreCase("rest")) {
            throw new TypeConversionException(
                    "'" + text + "' is neither rest nor CLIP:SECONDS[:WEIGHT] joined by commas, such as Walk:0.25");
        }
        return new PoseSpec(text, layers);
    }

    /** Queues the layers, and the model's global loops on the first layer's time. */
    Poser queue(Model model, Poser poser) {
        for (Layer layer : layers) {
            poser.layer(model.clip(ModelOptions.clipIndex(model, layer.clip)), layer.seconds, layer.weight);
        }
        if (!layers.isEmpty()) {
            model.globalLoops().forEach(loop -> poser.loop(loop, layers.get(0).seconds));
        }
        return poser;
    }

    static final class Converter implements CommandLine.ITypeConverter<PoseSpec> {
        @Override
        public PoseSpec convert(String text) {
            return parse(text);
        }
    }
}
