package app;

import org.aspectj.lang.ProceedingJoinPoint;
import org.aspectj.lang.annotation.Around;
import org.aspectj.lang.annotation.Aspect;

@Aspect
public class Takings {
    static int cents;

    @Around("execution(int app.Bakery.price(..))")
    public Object add(ProceedingJoinPoint sale) throws Throwable {
        Object price = sale.proceed();
        cents = cents + (Integer) price; // math: killed
        return price; // null: killed
    }
}
