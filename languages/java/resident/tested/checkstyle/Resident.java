package tested.checkstyle;

import com.puppycrawl.tools.checkstyle.Checker;
import com.puppycrawl.tools.checkstyle.ConfigurationLoader;
import com.puppycrawl.tools.checkstyle.ConfigurationLoader.IgnoredModulesOptions;
import com.puppycrawl.tools.checkstyle.PropertiesExpander;
import com.puppycrawl.tools.checkstyle.XMLLogger;
import com.puppycrawl.tools.checkstyle.api.AutomaticBean.OutputStreamOptions;
import com.puppycrawl.tools.checkstyle.api.CheckstyleException;
import java.io.File;
import java.util.List;
import tested.Server;

/** Serves the command "checkstyle -f xml -c CONFIGURATION FILE", with new checks for each file. */
final class Resident {
    private static final long STACK = 256 << 10;

    private Resident() {}

    public static void main(String[] arguments) {
        Server.serve(STACK, words -> {
            List<String> files = Server.after("-c", Server.after("-f", words));
            return check(files.get(0), new File(files.get(1)));
        });
    }

    private static int check(String configuration, File file) {
        Checker checker = new Checker();
        try {
            checker.setModuleClassLoader(Checker.class.getClassLoader());
            checker.configure(ConfigurationLoader.loadConfiguration(configuration, new PropertiesExpander(System.getProperties()), IgnoredModulesOptions.OMIT));
            checker.addListener(new XMLLogger(System.out, OutputStreamOptions.NONE));
            return checker.process(List.of(file));
        } catch (CheckstyleException unreadable) {
            // The plain command says what is wrong with the code or the configuration.
            return Server.DECLINE;
        } finally {
            checker.destroy();
        }
    }
}
