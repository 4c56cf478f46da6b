package dev.isobar.api;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            db.password                           | hunter2                                               | ***
            db.password                           | 1234                                                  | ***
            dbPasswordEncoded                     | aHVudGVyMg==                                          | ***
            redis.auth                            | hunter2                                               | ***
            redisAuth                             | "hunter2"                                             | "***"
            db.credentials                        | me:hunter2                                            | ***
            AWS_SECRET_ACCESS_KEY                 | hunter2                                               | ***
            storm.zookeeper.topology.auth.payload | -123:456                                              | ***
            slack.webhook.url                     | https://chat.example/x                                | ***
            notify | https://hooks.slack.com/services/T0/B0/hunter2       | https://hooks.slack.com/services/***
            notify | https://discord.com/api/webhooks/1/hunter2           | https://discord.com/api/webhooks/***
            notify | https://a.webhook.office.com/webhookb2/1@2/hunter2   | https://a.webhook.office.com/webhookb2/***
            notify | https://h/invoke?sv=1&sig=hunter2                    | https://h/invoke?sv=1&sig=***
            notify | https://chat.example/hooks/abcdefghijklmnopqrstuvwxyz | https://chat.example/hooks/***
            url    | amqp://me:hunter2@h/v                                | amqp://me:***@h/v
            header | Authorization: Bearer hunter2                        | Authorization: Bearer ***
            pem    | -----BEGIN PRIVATE KEY----- hunter2-----END          | -----BEGIN PRIVATE KEY----- ***-----END
            sasl.jaas.config | M required username="me" password="hun\\"ter2"; | M required username="me" password="***";
            worker.childopts | -Xmx1g -Dredis.auth=hunter2 -Dx.keyStorePassword=a -Dy=1 | -Xmx1g -Dredis.auth=*** -Dx.keyStorePassword=*** -Dy=1
            command | run --api-key hunter2 --fast                        | run --api-key *** --fast
            command | ["run","--password","hunter2",3]                    | ["run","--password","***",3]
            db      | {"pool":{"size":4,"password":1234}}                 | {"pool":{"size":4,"password":"***"}}
            db      | {"urls":["redis:\\/\\/:hunter2@h"]}                 | {"urls":["redis://:***@h"]}
            db      | {size: 4, password: hunter2}                        | {size: 4, password: ***}
            db.credentials | {"user":"me","value":"hunter2"}              | {"user":"me","value":"***"}
            env     | [{"name":"DB_PASSWORD","value":"hunter2"}]          | [{"name":"DB_PASSWORD","value":"***"}]
            """)
    void hidesEachSecretAndKeepsTheRest(String name, String value, String shown) {
        assertThat(Passwords.hide(name, value)).isEqualTo(shown);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            topology.auto-credentials           | ["org.apache.storm.security.auth.kerberos.AutoTGT"]
            java.security.auth.login.config     | /etc/storm/jaas.conf
            storm.zookeeper.auth.scheme         | digest
            task.credentials.poll.secs          | 30
            sasl.oauthbearer.token.endpoint.url | https://login.example/token
            mail.smtp.auth                      | true
            hive.auth                           | KERBEROS
            aws.credentials                     | com.amazonaws.auth.DefaultAWSCredentialsProviderChain
            google.credentials                  | /etc/keys/service.json
            db.password.file                    | /run/db
            db.password                         | ${secret:db}
            db.password                         | ``
            max.token                           | 4096
            passengers                          | many
            author                              | me
            worker.childopts                    | -Djava.security.auth.login.config=/etc/jaas.conf -Dmail.auth=true
            url                                 | jdbc:hive2://h/d;auth=noSasl
            limits                              | { "a" : 1.50 }
            """)
    void leavesAnOrdinarySettingAlone(String name, String value) {
        assertThat(Passwords.hide(name, value)).isEqualTo(value);
    }
}
