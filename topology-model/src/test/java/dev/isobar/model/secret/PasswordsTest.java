package dev.isobar.model.secret;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PasswordsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "redis://me:hunter2@host",
                "redis://:hunter2@host",
                "jdbc:postgresql://h/d?password=x",
                "jdbc:h2:tcp://h/d;PWD=x",
                "https://h/hook?api_key=x",
                "https://h/hook?a=1&access_token=x",
                "jdbc:oracle:thin:me/hunter2@h",
                "Module required username=\"me\" password=\"x\";",
                "jdbc:postgresql://h/d?password=${secret:a}&sslpassword=x"
            })
    void findsAPasswordThatIsSpelledOut(String text) {
        assertThat(Passwords.isEmbeddedIn(text)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "redis://host:6379/0",
                "redis://me:${secret:redis}@host",
                "redis://${secret:login}@host",
                "${secret:url}",
                "jdbc:postgresql://h/d?password=${secret:db}&ssl=true",
                "Module required password=\"${secret:kafka}\";",
                "https://h/?bypass=1",
                "Module required useKeyTab=true;"
            })
    void takesNoReferenceOrOtherSettingForOne(String text) {
        assertThat(Passwords.isEmbeddedIn(text)).isFalse();
    }

    @Test
    void refusesOnlyByANameThatCanMeanNothingElse() {
        assertThat(Passwords.isUnambiguousName("dataSource.password")).isTrue();
        assertThat(Passwords.isUnambiguousName("firstPass")).isFalse();
        assertThat(Passwords.isName("dbPass")).isTrue();
    }

    @Test
    void leavesOutWhateverCouldHoldASecret() {
        assertThat(Passwords.mayBeIn("db", "{\"password\":\"x\"}")).isTrue();
        assertThat(Passwords.mayBeIn("redis.auth", "\"x\"")).isTrue();
        assertThat(Passwords.mayBeIn("use.token", "true")).isFalse();
        assertThat(Passwords.mayBeIn("passengers", "3")).isFalse();
    }
}
