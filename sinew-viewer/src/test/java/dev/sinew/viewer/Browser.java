package dev.sinew.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Assumptions;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.remote.CommandInfo;
import org.openqa.selenium.remote.HttpCommandExecutor;
import org.openqa.selenium.remote.RemoteExecuteMethod;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.openqa.selenium.remote.http.HttpClient;
import org.openqa.selenium.remote.http.HttpMethod;

/** Headless Chromium from the PATH, drawing in software. */
final class Browser implements AutoCloseable {
    private static final String REQUIRED = "SINEW_REQUIRE_BROWSER";
    private static final String DEV_TOOLS = "devTools";
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final ChromeDriverService service;
    private final RemoteWebDriver driver;

    Browser() throws IOException {
        File chromium = program("chromium");
        service = new ChromeDriverService.Builder()
                .usingDriverExecutable(program("chromedriver"))
                .usingAnyFreePort()
                .withTimeout(PATIENCE)
                .build();
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium)
                .addArguments(
                        "--headless",
                        "--window-size=960,640",
                        "--use-angle=swiftshader",
                        "--enable-unsafe-swiftshader",
                        "--disable-dev-shm-usage",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.ALL);
        options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
        service.start();
        HttpClient client = HttpClient.Factory.createDefault().createClient(service.getUrl());
        CommandInfo devTools = new CommandInfo("/session/:sessionId/goog/cdp/execute", HttpMethod.POST);
        driver = new RemoteWebDriver(
                new HttpCommandExecutor(client, Map.of(DEV_TOOLS, devTools), service.getUrl()), options);
    }

    /** Skips the test where a program is absent, unless a browser is required. */
    private static File program(String name) {
        Optional<File> found = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .map(folder -> new File(folder, name))
                .filter(File::canExecute)
                .findFirst();
        String absent = name + " is not on the PATH. On Debian: apt-get install chromium chromium-driver";
        if ("1".equals(System.getProperty(REQUIRED, System.getenv(REQUIRED)))) {
            assertThat(found).as(absent).isPresent();
        }
        Assumptions.assumeTrue(found.isPresent(), absent);
        return found.orElseThrow();
    }

    /** Opens a page, and waits until it has drawn its first frame. */
    void open(URI address) {
        driver.get(address.toString());
        await("the page has loaded", () -> !has("body[data-state=loading]"));
        assertThat(text("#failure-text")).isEmpty();
    }

    /** Does something that leads to another address, and waits for that page. */
    void follow(Runnable action) {
        String before = driver.getCurrentUrl();
        action.run();
        await("the address changes", () -> !Objects.equals(before, driver.getCurrentUrl()));
        await("the page has loaded", () -> has("body[data-state=ready]"));
    }

    /** Gives the page a size, which may be less than any window's. With 0 it fills the window again. */
    void resize(int width, int height) {
        Map<String, Object> metrics = Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false);
        new RemoteExecuteMethod(driver)
                .execute(DEV_TOOLS, Map.of("cmd", "Emulation.setDeviceMetricsOverride", "params", metrics));
    }

    void leave() {
        driver.get("about:blank");
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    boolean has(String selector) {
        return !driver.findElements(By.cssSelector(selector)).isEmpty();
    }

    String text(String selector) {
        return Objects.requireNonNull(find(selector).getDomProperty("textContent"));
    }

    void press(CharSequence keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Drags through some points, given as x and y from the middle of an element. */
    void drag(String selector, int... points) {
        WebElement element = find(selector);
        Actions actions = new Actions(driver, Duration.ZERO)
                .moveToElement(element, points[0], points[1])
                .clickAndHold();
        for (int i = 2; i < points.length; i += 2) {
            actions.moveToElement(element, points[i], points[i + 1]);
        }
        actions.release().perform();
    }

    void awaitText(String selector, String pattern) {
        await(selector + " reads " + pattern, () -> text(selector).matches(pattern));
    }

    void await(String what, BooleanSupplier condition) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now())
                    .withFailMessage(() -> "gave up waiting until " + what + "; console: " + console())
                    .isBefore(deadline);
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
    }

    /** The scene as it is on the screen. */
    int[] pixels() {
        try {
            BufferedImage image =
                    ImageIO.read(new ByteArrayInputStream(find("#canvas").getScreenshotAs(OutputType.BYTES)));
            return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long countHue(int degrees) {
        return countHue(pixels(), degrees);
    }

    /** Counts the vivid pixels whose hue is within 15 degrees of one. */
    static long countHue(int[] pixels, int degrees) {
        return Arrays.stream(pixels)
                .mapToObj(rgb -> Color.RGBtoHSB(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255, null))
                .filter(hsb ->
                        hsb[1] > 0.45 && hsb[2] > 0.3 && Math.abs(Math.IEEEremainder(360 * hsb[0] - degrees, 360)) < 15)
                .count();
    }

    /** All that was logged since the last call, but for the software renderer's remarks on being photographed. */
    List<String> console() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .filter(line -> !line.contains("GPU stall due to ReadPixels"))
                .toList();
    }

    @Override
    public void close() {
        try (service) {
            driver.quit();
            service.stop();
        }
    }
}
