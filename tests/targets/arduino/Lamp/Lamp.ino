// A sketch round the library that `aic build --arduino lamp.ai` writes. It stops after a second.
#include <avr/sleep.h>
#include <lamp.h>

static lamp_t lamp;

void lamp_do_report(lamp_t *self, uint8_t flashes) {
  Serial.print(F("flash "));
  Serial.print(flashes);
  Serial.print(digitalRead(LED_BUILTIN) ? F(", lit at ") : F(", dark at "));
  Serial.print(millis() / 100);
  Serial.print(F("00 ms\n"));
}

void setup() {
  Serial.begin(115200);
  pinMode(LED_BUILTIN, OUTPUT);
  lamp_init(&lamp);
  lamp_start(&lamp);
}

void loop() {
  if (lamp_tick(&lamp) != AIC_RUNNING) {
    Serial.print(F("$0\n"));
    Serial.flush();
    noInterrupts();
    sleep_mode();
  }
}
